"""What outlasts a run: the store, and the queue of jobs."""
