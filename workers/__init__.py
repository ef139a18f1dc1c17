"""The queue and its workers. SQL holds the jobs; the broker is only a doorbell."""
