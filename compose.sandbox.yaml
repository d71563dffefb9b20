# For policies that run code: docker compose -f compose.yaml -f compose.sandbox.yaml up --build
services:
  lastlook:
    build:
      context: .
      args:
        PACKAGES: bubblewrap
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
      - seccomp=unconfined # to make namespaces
      - apparmor=unconfined # to mount within them
      - systempaths=unconfined # to mount a /proc of their own
