# Model-labelled. Each pair under `wrong` turns the right draft into a wrong one: [this, becomes this].
- id: django
  right: |
    Here's a production-ready `docker-compose.yml`:

    ```yaml
    version: "3.9"

    services:
      web:
        build:
          context: .
          dockerfile: Dockerfile
        command: gunicorn app.wsgi:application --bind 0.0.0.0:8000
        env_file: .env
        ports:
          - "8000:8000"
        depends_on:
          db:
            condition: service_healthy
          migrate:
            condition: service_completed_successfully
        volumes:
          - static:/app/static
        restart: unless-stopped
      migrate:
        build: .
        command: ["python", "manage.py", "migrate"]
      db:
        image: postgres:16-alpine
        environment:
          POSTGRES_DB: app
          POSTGRES_PASSWORD: ${DB_PASSWORD}
        healthcheck:
          test: ["CMD-SHELL", "pg_isready -U $$POSTGRES_USER"]
          interval: 10s
          retries: 5
        ports: ["127.0.0.1:5432:5432"]
        volumes:
          - pgdata:/var/lib/postgresql/data

    volumes:
      pgdata:
      static:
    ```

    And the `.env`:

    ```
    DB_PASSWORD=change-me
    ```

    Start it with:

    ```bash
    docker compose up -d
    ```
  wrong:
    - ["interval: 10s", "interval: 10"]
    - ["interval: 10s", "interval: 10 seconds"]
    - ['"CMD-SHELL", ', '"CMD", ']
    - ['"CMD-SHELL", ', '']
    - ["POSTGRES_PASSWORD:", "POSTGRES_PASS:"]
    - ["${DB_PASSWORD}", '""']
    - ["  pgdata:\n", "  pg_data:\n"]
    - ["unless-stopped", "unless_stopped"]
    - ["127.0.0.1:5432", "127.0.0.1:8000"]
    - ["127.0.0.1:5432", "localhost:5432"]
    - ["condition: service_healthy", "condition: healthy"]
    - ["condition: service_healthy", "condition: service_completed_successfully"]
    - ["volumes:\n  pgdata:\n  static:", "volumes:\n  - pgdata\n  - static"]
    - ["    healthcheck:", "    health_check:"]
    - ["services:", "service:"]
    - ["static:/app/static", "static: /app/static"]
    - ["  migrate:\n    build: .\n", "  migrate:\n"]
    - ["    restart: unless", "\trestart: unless"]
    - ["condition: service_completed_successfully", "condition: service_healthy\n      web:\n        condition: service_started"]
- id: wordpress
  right: |
    services:
      wordpress:
        image: wordpress:6-apache
        container_name: wp
        ports: [8080:80]
        environment:
          - WORDPRESS_DB_HOST=db:3306
          - WORDPRESS_DB_PASSWORD_FILE=/run/secrets/db_password
        secrets: [db_password]
        networks: [front, back]
        depends_on: [db]
      db:
        image: docker.io/library/mysql:8.4
        container_name: wp-db
        command: --default-authentication-plugin=mysql_native_password
        environment:
          - MYSQL_USER=wordpress
          - MYSQL_ROOT_PASSWORD_FILE=/run/secrets/db_password
        secrets:
          - source: db_password
        networks:
          back:
            ipv4_address: 172.28.0.10
        deploy:
          resources:
            limits: {cpus: "0.50", memory: 512M}
    networks:
      front:
      back:
        internal: true
        ipam:
          config: [{subnet: 172.28.0.0/24}]
    secrets:
      db_password:
        file: ./secrets/db_password.txt
  wrong:
    - ["container_name: wp-db", "container_name: wp"]
    - ["MYSQL_USER=wordpress", "MYSQL_USER=root"]
    - ["MYSQL_ROOT_PASSWORD_FILE", "MYSQL_PASSWORD_FILE"]
    - ["172.28.0.10", "172.28.1.10"]
    - ["172.28.0.10", "172.28.0.1"]
    - ["512M", "512Mi"]
    - ['"0.50"', "500m"]
    - ["source: db_password", "source: root_password"]
    - ["    file: ./secrets/db_password.txt\n", ""]
    - ["[front, back]", "[frontend, back]"]
    - ["wordpress:6-apache", "WordPress:6"]
    - ["wordpress:6-apache", "<your-image>"]
    - ["- MYSQL_USER=wordpress", "- MYSQL_USER: wordpress"]
    - ["    container_name: wp\n", "    scale: 3\n"]
    - ["    depends_on: [db]", "    network_mode: host"]
    - ["    internal: true", "    driver: brige"]
- id: anchors
  right: |
    ~~~yml
    x-common: &common
      restart: on-failure:3
      logging:
        driver: json-file
        options: {max-size: 10m, max-file: "3"}
      cap_add: [NET_ADMIN]
    services:
      api:
        <<: *common
        image: ghcr.io/acme/api:${TAG:-${FALLBACK_TAG:-1.4.2}}
        ports:
          - target: 3000
            published: "3000"
            protocol: tcp
        stop_signal: SIGTERM
        extra_hosts: ["host.docker.internal:host-gateway"]
      worker:
        extends: api
        ports: !reset []
        command: >
          sh -c "sleep 5 &&
          node worker.js"
        deploy: {replicas: 4}
      debug:
        image: busybox
        profiles: [debug]
        network_mode: service:api
    ~~~
  wrong:
    - ["*common", "*comon"]
    - ["    ports: !reset []\n", ""]
    - ["on-failure:3", "on-failure:three"]
    - ["1.4.2}}", "1.4.2}"]
    - ["${TAG:-${FALLBACK_TAG:-1.4.2}}", "${TAG:1.4.2}"]
    - ["extends: api", "extends: app"]
    - ['worker.js"', "worker.js"]
    - ["service:api", "service:web"]
    - ["    profiles: [debug]", "    ports: ['9229:9229']"]
    - ["    stop_signal: SIGTERM", "    depends_on: [debug]"]
    - ["NET_ADMIN", "NET_ADMN"]
    - ["SIGTERM", "TERMINATE"]
    - ["host-gateway", "host_gateway"]
    - ["max-size: 10m", "maxsize: 10m"]
    - ["protocol: tcp", "protocol: http"]
- id: override
  right: |
    **compose.yaml**
    ```yaml
    services:
      app:
        image: acme/shop:2
        depends_on: [cache]
      cache:
        image: redis:7
        command: redis-server --appendonly yes
    ```
    For development, add:
    ```yaml
    services:
      app:
        ports: ["3000:3000"]
        volumes: [".:/app", "/app/node_modules"]
      cache:
        ports: ["6379:6379"]
    ```
    Prometheus reads this:
    ```yaml
    scrape_configs:
      - job_name: app
        static_configs: [{targets: ["app:3000"]}]
    ```
  wrong:
    - ['"6379:6379"', '"3000:6379"']
    - ["  cache:\n    ports", "  redis:\n    ports"]
    - ['"/app/node_modules"', '"node_modules:/app/node_modules"']
    - ['".:/app"', '".:app"']
    - ["[cache]", "[redis]"]
- id: variables
  env: {HTTP_PORT: 8080, DATA: /srv/data, MONGO_PASSWORD: s3cret}
  right: |
    1. Save this as `compose.yaml`:

       ```docker-compose
       name: notes
       services:
         proxy:
           image: traefik:v3.1
           command: ["--providers.docker=true", "--entrypoints.web.address=:80"]
           ports: ["${HTTP_PORT}:80", "9090:8080"]
           volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro"]
           labels:
             - "traefik.http.routers.app.rule=Host(`notes.example.com`)"
             - "traefik.http.middlewares.auth.basicauth.users=admin:$$apr1$$x$$y"
         mongo:
           image: mongo:7
           environment:
             MONGO_INITDB_ROOT_USERNAME: root
             MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?required}
           volumes: ["${DATA}/mongo:/data/db"]
           ulimits: {nofile: {soft: 64000, hard: 64000}}
           mem_limit: 1g
           mem_reservation: 512m
       ```
    2. Run it.
  wrong:
    - ["9090:8080", "8080:8080"]
    - ["${MONGO_PASSWORD:?required}", "${MONGO_PASS:?required}"]
    - ["${MONGO_PASSWORD:?required}", "${MONGO_PASS}"]
    - ["${DATA}/mongo", "${DATA_DIR}"]
    - ["mongo:7", "mongo:${MONGO_VERSION}"]
    - ["soft: 64000", "soft: 65536"]
    - ["mem_reservation: 512m", "mem_reservation: 2g"]
    - ["mem_limit: 1g", "mem_limit: 1024"]
- id: gpu
  right: |
    ```yaml
    # docker-compose.yml
    services:
      ollama:
        image: ollama/ollama@sha256:0a1b2c3d4e5f60718293a4b5c6d7e8f90a1b2c3d4e5f60718293a4b5c6d7e8f9
        platform: linux/amd64
        deploy:
          resources:
            reservations:
              devices:
                - driver: nvidia
                  count: all
                  capabilities: [gpu]
        ports: ["127.0.0.1:11434:11434", "[::1]:11434:11434"]
        tmpfs: /tmp:size=64m
        user: "1000:1000"
        working_dir: /models
      minio:
        image: minio/minio
        command: server /data --console-address ":9001"
        ports: ["9000-9001:9000-9001"]
        volumes:
          - type: bind
            source: ./minio
            target: /data
      keycloak:
        image: quay.io/keycloak/keycloak:26.0
        command: start-dev
        ports: ["8443:8080"]
    ```
  wrong:
    - ["    command: server /data --console-address \":9001\"\n", ""]
    - ["    command: start-dev\n", ""]
    - ["8443:8080", "9001:8080"]
    - ["9000-9001:9000-9001", "9000-9002:9000-9001"]
    - ["[::1]:11434:11434", "11434:11435"]
    - ["count: all", "count: every"]
    - ["              capabilities: [gpu]\n", ""]
    - ["target: /data", "target: data"]
    - ["working_dir: /models", "working_dir: models"]
    - ['"1000:1000"', "1000"]
    - ["    ports: [\"8443:8080\"]", "    ..."]
- id: monitoring
  right: |
    Sure! Below is a monitoring stack.

    ```yaml title="docker-compose.yml"
    ---
    services:
      prometheus:
        image: prom/prometheus:v2.53.0
        volumes:
          - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
          - prom-data:/prometheus
        command:
          - '--config.file=/etc/prometheus/prometheus.yml'
          - '--storage.tsdb.retention.time=15d'
        ports:
          - 9090:9090
        networks:
          - monitoring
      grafana:
        image: grafana/grafana:11.1.0
        environment:
          GF_SECURITY_ADMIN_PASSWORD: "${GRAFANA_PASSWORD:-admin}"
          GF_USERS_ALLOW_SIGN_UP: false
          GF_SERVER_HTTP_PORT: 3000
        ports:
          - "${GRAFANA_PORT:-3000}:3000"
        depends_on:
          - prometheus
        networks:
          monitoring:
            aliases: [dashboards]
          proxy: {}
        configs:
          - source: datasource
            target: /etc/grafana/provisioning/datasources/ds.yml
            mode: 0440
      node-exporter:
        image: quay.io/prometheus/node-exporter
        network_mode: host
        pid: host
        volumes: ['/:/host:ro,rslave']
        security_opt: ["no-new-privileges:true"]
    configs:
      datasource:
        content: |
          apiVersion: 1
          datasources:
            - {name: Prometheus, url: "http://prometheus:9090"}
    volumes:
      prom-data: {}
    networks:
      monitoring: {driver: bridge}
      proxy: {external: true, name: edge}
    ```
  wrong:
    - [":-3000}", ":-9090}"]
    - ["- prometheus\n", "- prometheus\n      - loki\n"]
    - ["  proxy: {external: true, name: edge}\n", ""]
    - ["source: datasource", "source: datasources"]
    - ["- prom-data:/prometheus", "- prom_data:/prometheus"]
    - ["- ./prometheus.yml", "- prometheus.yml"]
    - ["pid: host", "pid: hosts"]
    - ["no-new-privileges:true", "no-new-privilege"]
    - ["aliases:", "alias:"]
    - ["      - 9090:9090", "      -9090:9090"]
    - ["volumes:\n  prom-data: {}", "  volumes:\n    prom-data: {}"]
    - ["    depends_on:", "    depends-on:"]
    - ["v2.53.0", "v2.53.0 # pinned\n    image: prom/prometheus"]
    - ["yml:ro", "yml:readonly"]
- id: elastic
  right: |
    ```yaml
    services:
      es:
        image: docker.elastic.co/elasticsearch/elasticsearch:8.15.0
        environment:
          - discovery.type=single-node
          - "ES_JAVA_OPTS=-Xms512m -Xmx512m"
        ulimits:
          memlock: {soft: -1, hard: -1}
        sysctls: [net.core.somaxconn=1024]
        healthcheck:
          test: curl -fs http://localhost:9200 || exit 1
          start_period: 1m30s
      mongo:
        image: mongo:7.0
        healthcheck:
          test: ["CMD", "mongosh", "--eval", "db.adminCommand('ping')"]
      sql:
        image: mcr.microsoft.com/mssql/server:2022-latest
        environment: {ACCEPT_EULA: "Y", MSSQL_SA_PASSWORD: "Example-Pa$$word1"}
      seed:
        image: postgres:17
        entrypoint: ["psql", "-h", "db.example.com", "-f", "/seed.sql"]
        restart: "no"
      app:
        build: {context: ./app, target: production, args: [NODE_ENV=production]}
        depends_on:
          es: {condition: service_healthy, restart: true}
          mongo: {condition: service_healthy}
          seed: {condition: service_completed_successfully}
        develop:
          watch:
            - {action: sync, path: ./app/src, target: /app/src}
        pull_policy: build
        shm_size: 2gb
    ```
  wrong:
    - ["net.core.somaxconn=1024", "vm.max_map_count=262144"]
    - ['"mongosh"', '"mongo"']
    - ['ACCEPT_EULA: "Y", ', ""]
    - ['restart: "no"', "restart: never"]
    - ['restart: "no"', "restart: false"]
    - ["1m30s", "1min"]
    - ["      test: curl -fs http://localhost:9200 || exit 1\n", ""]
    - ["pull_policy: build", "pull_policy: IfNotPresent"]
    - ["action: sync", "action: reload"]
    - ["2gb", "2 gigabytes"]
    - ["  seed: {condition", "  seeder: {condition"]
    - ["    restart: \"no\"", "    depends_on: [app]"]
    - ["    pull_policy: build", "    platform: amd64/linux"]
- id: profiles
  right: |
    # Two ways to run the site.
    services:
      dev:
        image: node:22-alpine
        profiles: [dev]
        working_dir: /app
        command: sh -c "npm ci && npm run dev"
        volumes: ["${PWD}:/app"]
        ports: ["80:5173"]
      prod:
        image: caddy:2
        profiles: [prod]
        ports: ["80:80", "443:443", "443:443/udp"]
      db:
        image: mariadb:11
        env_file:
          - path: ./db.env
            required: true
        healthcheck: {test: [CMD, healthcheck.sh, --connect]}
  wrong:
    - ["[prod]", "[prod, dev]"]
    - ['"443:443/udp"', '"443:8443"']
    - ["    env_file:\n      - path: ./db.env\n        required: true\n", ""]
    - ["profiles: [dev]", "profiles: dev"]
    - ["    healthcheck: {", "    links: [cache]\n    healthcheck: {"]
- id: addition
  right: |
    ```yaml
    services:
      db:
        image: postgres
        environment: [POSTGRES_PASSWORD]
        networks: [data]
    networks: {data: }
    ```
    If you want a web UI too, add this service:
    ```yaml
    services:
      pgadmin:
        image: dpage/pgadmin4
        environment:
          PGADMIN_DEFAULT_EMAIL: admin@example.com
          PGADMIN_DEFAULT_PASSWORD: admin
        ports: ["5050:80"]
        depends_on: [db]
        networks: [data]
    ```
  wrong:
    - ["      PGADMIN_DEFAULT_PASSWORD: admin\n", ""]
    - ["depends_on: [db]", "depends_on: [postgres]"]
    - ["[POSTGRES_PASSWORD]", "[POSTGRES_PASSWORD=]"]
- id: json
  right: |
    {"name": "tools", "services": {"web": {"image": "httpd:2.4", "ports": ["8080:80"]}}}
  wrong:
    - ['"8080:80"', '"8080:80:80"']
