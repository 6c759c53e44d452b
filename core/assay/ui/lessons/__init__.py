"""The lessons of the Learn page: a few controls, a picture and its sentences each."""
