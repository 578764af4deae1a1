FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends wordnet-base \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home anagrid

WORKDIR /build
COPY requirements-clues.txt .
RUN pip install --no-cache-dir -r requirements-clues.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER 10001
WORKDIR /home/anagrid
# A volume that is mounted here takes this folder's owner.
RUN mkdir -p .local/share/anagrid
EXPOSE 8000
CMD ["anagrid", "serve", "--host", "0.0.0.0", "--port", "8000"]
