"""Who may reach the dashboard. It is decided for every request, before Streamlit sees it."""
