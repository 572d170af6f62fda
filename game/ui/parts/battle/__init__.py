"""The parts of a battle on screen that other screens use too."""
