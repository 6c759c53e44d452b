"""What the lessons compute. Nothing here needs a browser."""
