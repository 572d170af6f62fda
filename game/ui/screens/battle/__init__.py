"""The battle screen: deployment and play."""
