"""SVM Lab. Start it with `streamlit run app.py`."""

from svmcore.ui import shell

shell.run()
