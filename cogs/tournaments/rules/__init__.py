"""Who plays whom, and when. Nothing here touches Discord or the database."""
