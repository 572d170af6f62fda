from game import places
from game.ui.poster.cast import poster

if __name__ == "__main__":
    poster(zoom=1.5).save(places.ASSETS / "title.webp", quality=88, method=6)
