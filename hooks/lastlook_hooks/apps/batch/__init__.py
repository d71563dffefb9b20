"""The ledger job: one checked reminder for each customer who owes."""
