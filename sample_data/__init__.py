"""The bundled tables and the seeded script that makes them."""
