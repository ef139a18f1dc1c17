"""What only training and evaluation need."""
