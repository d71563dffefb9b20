"""The gate as a coding agent's stop hook. `turns.answer` takes an event; `install` adds the hook.

The host:     protocols, transcripts, install
The turn:     turns, session, pause, state
The files:    workspace, snapshots, merges, changes, copies
The verdict:  judge, checks, runs, failures, comparison, suite_files, inline_tests
The receipt:  receipt, shortcuts, dependencies
A branch:     branch

A hook is a new process at every event. Only `judge` and what it imports load the engine, so that a turn
with nothing to check never pays for that.
"""
