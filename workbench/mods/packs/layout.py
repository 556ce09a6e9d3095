"""What a pack holds, and the most that it may."""

FORMAT = 1
SUFFIX = ".zip"
MANIFEST, PAGE, GAME_FILES = "manifest.json", "changes.html", "game-files"
MOST_ENTRIES, MOST_BYTES, LARGEST_MANIFEST = 5000, 512 * 2**20, 2 * 2**20
