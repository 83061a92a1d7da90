FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --system --uid 10008 eights \
    && install -d -o eights /data

USER 10008
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=30s --start-period=120s CMD ["crazy-eights", "status"]
ENTRYPOINT ["crazy-eights"]
CMD ["run"]
