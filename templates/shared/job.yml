# What the components' jobs share. An image that has Surety is used as it is; any other builds it.
.surety:
  inherit:
    default: [tags]
    variables: false
  # No artifact of the request's jobs, and so none of their dotenv variables, gets in.
  dependencies: []
  variables:
    GIT_DEPTH: "0"
  before_script:
    - |
      if ! command -v surety-gitlab >/dev/null; then
        build=$(mktemp -d)
        git init --quiet "$build/source"
        git -C "$build/source" fetch --quiet --depth 1 -- "${SURETY_SOURCE:?Set the source input, or use an image that has Surety}" "$SURETY_REF"
        git -C "$build/source" checkout --quiet FETCH_HEAD
        "$build/source/ci/install.sh" "$build"
        PATH=$build/bin:$PATH
      fi
