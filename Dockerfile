FROM python:3.11-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --create-home --uid 1000 svmlab

USER 1000
# The solver's compiled loops are cached on first use, and this user cannot write beside them.
ENV NUMBA_CACHE_DIR=/tmp/numba STREAMLIT_SERVER_HEADLESS=true
EXPOSE 8501
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import os, urllib.request as web; base = os.getenv('STREAMLIT_SERVER_BASE_URL_PATH', ''); web.urlopen('http://127.0.0.1:8501/' + (base.strip('/') + '/_stcore/health').lstrip('/'))"]
CMD ["svmlab", "serve", "--host", "0.0.0.0", "--port", "8501"]
