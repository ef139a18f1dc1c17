"""The sources and steps from which `models.training.readings` compiles the rhyme books."""
