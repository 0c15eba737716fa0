"""For the instructor: copies, handouts and slides."""
