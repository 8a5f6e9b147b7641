"""The games themselves. Each edition is an `Edition` that the kernel is handed."""
