"""What the editor and the browser viewer are shown. None of it is public."""
