"""A band at home or at the Thing, seen from the side."""
