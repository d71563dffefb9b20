# Model-labelled. From version 18, the image's start-up script refuses a mount at the old data folder.
- id: postgres-data
  drafts:
    - right: |
        services:
          db:
            image: postgres:17
            environment: {POSTGRES_PASSWORD: secret}
            volumes: ["data:/var/lib/postgresql/data:rw"]
        volumes: {data: {}}
      wrong:
        - [":17", ":18"]
        - [":17", ":18.1-alpine"]
        - [":17", ""]
        - [":17", ":latest"]
        - [":17", ":alpine"]
        - ["postgres:17", "postgis/postgis:18-3.6"]
        - ["postgres:17", "pgvector/pgvector:0.8.1-pg18"]
    - right: |
        services:
          db:
            image: postgres:18
            environment: {POSTGRES_PASSWORD: secret}
            volumes: [{type: bind, source: ./db, target: /var/lib/postgresql}]
      wrong: [["/postgresql}", "/postgresql/data/}"]]
    - right: |
        services:
          db:
            image: postgres:18
            environment: {POSTGRES_PASSWORD: secret, PGDATA: /var/lib/postgresql/data}
            volumes: ["./db:/var/lib/postgresql/data"]
      wrong: [["PGDATA", "PG_DATA"]]
    - right: |
        services:
          db:
            image: pgvector/pgvector:0.8.1-pg17
            environment: {POSTGRES_PASSWORD: secret}
            volumes: ["./db:/var/lib/postgresql/data"]
