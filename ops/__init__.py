"""What an operator sets and sees: settings, logs and the reasons a service cannot run."""
