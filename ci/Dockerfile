# Surety for CI jobs, so that none has to build it. From the repository's root:
#   docker build --file ci/Dockerfile --tag surety .
FROM maven:3.10-eclipse-temurin-25 AS build
COPY . /source
RUN /source/ci/install.sh /opt/surety

FROM eclipse-temurin:25
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates git openssh-client ripgrep socat \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/surety /opt/surety
ENV PATH=/opt/surety/bin:$PATH
# The first start makes the cache that keeps later ones quick.
RUN surety --help >/dev/null
