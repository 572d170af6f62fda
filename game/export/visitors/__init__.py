"""What a convention's visitors take home: their cards, on the screen, on paper and on a page."""
