"""The database, which is the truth about every request, result, message and rating."""
