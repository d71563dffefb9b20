FROM python:3.13-slim
# Docker's default profiles block bubblewrap, so only compose.sandbox.yaml, which lifts them, asks for it.
ARG PACKAGES=""
RUN apt-get update \
    && apt-get install --yes --no-install-recommends $PACKAGES \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 lastlook
COPY . /source
RUN pip install --no-cache-dir '/source[service]'
USER lastlook
WORKDIR /policies
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["lastlook", "serve", "--host", "0.0.0.0"]
