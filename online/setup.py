from online.pictures import set_picture  # TRANSITION
from online.translations import save_translations

__all__ = ["save_translations", "set_picture"]
