"""Places on the table: ranks, room, contact and sight."""
