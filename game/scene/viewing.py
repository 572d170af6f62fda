"""How a player likes a fight to be shown."""

from typing import Literal

# "none": the card tells a blow in words. "card": a close-up runs in the card's place.
# "some": it also grows over the board for kills and spectacular events. "all": for every blow.
# "show": every one has the whole screen, and time to be read from across a room.
CloseUps = Literal["none", "card", "some", "all", "show"]
