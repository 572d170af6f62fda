"""A battle as something to hand round: pictures, clips, the saga and reports."""
