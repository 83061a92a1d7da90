"""What every game in progress needs: safe changes, an alarm, and lost time given back."""
