"""Adventures and club campaigns."""
