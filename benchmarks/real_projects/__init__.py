"""The coding gate on released projects, as `lastlook init` sets it up."""
