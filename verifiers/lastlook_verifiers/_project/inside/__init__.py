"""What runs in the project's own Python or Node.js, where lastlook is not installed."""
