"""What a press or command does: the router, the error boundary, and a file for each screen."""
