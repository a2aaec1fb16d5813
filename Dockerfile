FROM python:3.11-slim
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 RESORT_HOME=/data

WORKDIR /source
COPY constraints.txt .
# pip's default build of torch would bring several GB of GPU libraries.
RUN pip install --no-deps --constraint constraints.txt --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN pip install --constraint constraints.txt . \
    && useradd --system --uid 10001 --create-home resort \
    && install --directory --owner resort --mode 700 /data

USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["resort", "serve", "--host", "0.0.0.0"]
