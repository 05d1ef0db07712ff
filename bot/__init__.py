"""Everything Rasa: the intent classifier, channels and stores, and the command line."""

import os

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
# NumPy's products here are tiny, and after each one OpenBLAS's threads would spin on a core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
