"""Learn: lessons for the projector, on the same core as every other page."""

from assay.ui.lessons.frame import lesson_page

lesson_page()
