"""What is built on the gate: a batch of reminders, the weekly report, evaluations."""
