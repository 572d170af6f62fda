from game import places
from tools.title_picture.cast import poster

if __name__ == "__main__":
    # JPEG, because it loads in a quarter of WebP's time.
    poster(zoom=1.5).save(places.ASSETS / "title.jpg", quality=88, subsampling=0)
