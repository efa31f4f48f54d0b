# From the checkout's root: docker build -f deploy/Dockerfile -t bgsite .
FROM python:3.11-slim

# Open Sage has no build for Arm, where the bots use GNU Backgammon instead.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 $([ "$(uname -m)" = x86_64 ] || echo gnubg) \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt '/source[postgresql]' \
    && useradd --system bgsite \
    && install -d -o bgsite -m 700 /data

USER bgsite
ENV BGSITE_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["bgsite"]
CMD ["serve", "--host", "0.0.0.0"]
