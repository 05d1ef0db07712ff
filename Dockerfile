FROM python:3.10-slim

RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN uv pip install --system --no-cache --constraint constraints.txt . && rm -rf /source

RUN useradd --create-home greenroom && install -d -o greenroom /data
USER greenroom
WORKDIR /home/greenroom
# Downloads and compiles the models into the image, so that a container starts without a network.
RUN echo hello | GREENROOM_HOME=/tmp/first greenroom chat && rm -rf /tmp/first

ENV GREENROOM_HOME=/data
VOLUME /data
EXPOSE 5005
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:5005/health')"]
CMD ["greenroom", "serve", "--host", "0.0.0.0"]
