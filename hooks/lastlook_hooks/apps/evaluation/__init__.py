"""`lastlook eval`: what each kind of feedback is worth, on tasks whose truth is known."""
