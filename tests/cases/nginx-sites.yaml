# Model-labelled. Each pair under `wrong` turns the right draft into a wrong one: [this, becomes this].
- id: certbot
  right: |
    Put this in `/etc/nginx/sites-available/shop`:

    ```nginx
    map $http_upgrade $connection_upgrade {
        default upgrade;
        ''      close;
    }

    upstream shop_backend {
        least_conn;
        server app1:3000 max_fails=3;
        server app2.internal:3000 backup;
        keepalive 32;
    }

    server {
        listen 80;
        listen [::]:80;
        server_name shop.example.com www.shop.example.com;
        return 301 https://$host$request_uri;
    }

    server {
        listen 443 ssl;
        http2 on;
        server_name shop.example.com;
        ssl_certificate /etc/letsencrypt/live/shop.example.com/fullchain.pem;
        ssl_certificate_key /etc/letsencrypt/live/shop.example.com/privkey.pem;
        include /etc/letsencrypt/options-ssl-nginx.conf;
        ssl_dhparam /etc/letsencrypt/ssl-dhparams.pem;
        ssl_stapling on;
        resolver 1.1.1.1 valid=300s;
        access_log /var/log/nginx/shop/access.log;
        client_max_body_size 20M;
        add_header Strict-Transport-Security "max-age=63072000; includeSubDomains" always;

        location / {
            proxy_pass http://shop_backend;
            proxy_set_header Connection $connection_upgrade;
            proxy_set_header X-Real-IP $remote_addr;
        }
    }
    ```

    Then run:

    ```bash
    sudo nginx -t && sudo systemctl reload nginx
    ```
  wrong:
    - ["www.shop.example.com;", "www.shop.example.com"]
    - ["http2 on;", "http2 yes;"]
    - ["http2 on;", "http2 on"]
    - ["$http_upgrade $connection_upgrade", "$http_upgrade $conn_upgrade"]
    - ["$remote_addr", "$remote_address"]
    - ["http://shop_backend", "http://backend"]
    - ["http://shop_backend", "http://shop_backend:3000"]
    - ["20M", "20MB"]
    - ["fullchain.pem;", "fullchain.pem"]
    - ["    ssl_certificate_key /etc/letsencrypt/live/shop.example.com/privkey.pem;\n", ""]
    - ["privkey.pem", "fullchain.pem"]
    - ['"max-age=63072000; includeSubDomains"', "max-age=63072000; includeSubDomains"]
    - ["app1:3000", "http://app1:3000"]
    - ["app1:3000", "app1:300000"]
    - ["    ssl_stapling on;", "    ssl_ciphers HIGH:!aNULL;"]
    - ["    }\n}\n```", "    }\n```"]
    - ["listen 443 ssl;", "listen 443 sssl;"]
    - ["proxy_pass http://shop_backend;", "proxy_pass http://shop_backend;\n        ssl_dhparam /etc/dh.pem;"]
    - ["shop/access.log;", "shop/access.log json;"]
- id: whole
  right: |
    user  nginx;
    worker_processes  auto;
    error_log  /var/log/nginx/error.log warn;
    pid        /var/run/nginx.pid;
    include /etc/nginx/modules-enabled/*.conf;

    events { worker_connections 1024; }

    http {
        include       /etc/nginx/mime.types;
        default_type  application/octet-stream;
        log_format  main  '$remote_addr - $remote_user [$time_local] "$request" '
                          '$status $body_bytes_sent';
        access_log  /var/log/nginx/access.log  main;
        client_body_temp_path /var/cache/nginx/client_temp;
        proxy_cache_path /var/cache/nginx/api levels=1:2 keys_zone=api:10m max_size=1g;
        limit_req_zone $binary_remote_addr zone=perip:10m rate=10r/s;
        gzip on;
        gzip_types text/plain text/css
                   application/json;

        server {
            listen 10.0.0.5:80 default_server;
            root /usr/share/nginx/html;
            index index.html;
            location / { try_files $uri $uri/ /index.html; }
            location ~* \.(js|css)$ { expires 30d; }
            location /api/ {
                limit_req zone=perip burst=20 nodelay;
                proxy_cache api;
                proxy_pass http://api-gateway.default.svc.cluster.local:8080/;
            }
        }
        include /etc/nginx/conf.d/*.conf;
    }
  wrong:
    - ["events { worker_connections 1024; }", ""]
    - ["events { worker_connections 1024; }", "events {}\nworker_connections 1024;"]
    - ["zone=perip burst", "zone=per_ip burst"]
    - ["proxy_cache api;", "proxy_cache static;", unverified]
    - ["10r/s", "10r/h"]
    - ["index index.html;", "index index.html"]
    - ["application/json;", "application/json"]
    - ["(js|css)$", "(js|css$"]
    - ["location /api/ {", "location ~ ^/api/ {"]
    - ["expires 30d", "expires 30 days"]
    - ["10.0.0.5:80", "10.0.0.500:80"]
    - ["gzip on;", "gzip true;"]
    - ["error.log warn", "error.log warning"]
    - ["user  nginx;", "user  nginx"]
- id: php
  right: |
    ```
    server {
        listen 80;
        server_name blog.example.org;
        root /var/www/blog/public;
        index index.php;
        location / {
            try_files $uri $uri/ /index.php?$query_string;
        }
        location ~ \.php$ {
            include snippets/fastcgi-php.conf;
            fastcgi_pass unix:/run/php/php8.2-fpm.sock;
        }
        location ~ ^/legacy/.+\.php$ {
            include fastcgi_params;
            fastcgi_pass php:9000;
            fastcgi_param SCRIPT_FILENAME $document_root$fastcgi_script_name;
        }
        location ~ "^/img/[0-9a-f]{8}\.png$" { access_log off; }
        if ($request_method !~ ^(GET|POST)$) { return 405; }
        location /admin { auth_basic "Staff only"; auth_basic_user_file /etc/nginx/.htpasswd; allow 10.0.0.0/8; deny all; }
    }
    ```
  wrong:
    - ['"^/img/[0-9a-f]{8}\.png$"', '^/img/[0-9a-f]{8}\.png$']
    - ["if ($request", "if($request"]
    - ["{ return 405; }", "{ return 405; } else { return 200; }"]
    - ["!~ ^(GET|POST)$)", "!= GET && $request_method != POST)"]
    - ["php:9000", "php"]
    - ["php:9000", "http://php:9000"]
    - ['"Staff only"', "Staff only"]
    - ["10.0.0.0/8", "10.0.0.0/88"]
    - ["    index index.php;", "    // the front controller\n    index index.php;"]
    - ["    index index.php;", "    root /var/www;"]
- id: location
  right: |
    Add this inside your `server` block:
    ```nginx
    location /ws/ {
        proxy_pass http://127.0.0.1:8081;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection "upgrade";
        proxy_read_timeout 1h;
    }
    location @fallback { proxy_pass https://legacy.example.net; proxy_ssl_server_name on; }
    ```
  wrong:
    - ["version 1.1", "version 1.2"]
    - ["legacy.example.net;", "legacy.example.net/old/;"]
    - ["Upgrade $http_upgrade", "Upgrade: $http_upgrade"]
    - ["    proxy_read_timeout 1h;", "    listen 80;"]
    - ["http://127.0.0.1:8081", "http://<your-backend>:8081"]
    - ["http://127.0.0.1:8081", "ws://127.0.0.1:8081"]
- id: directives
  right: |
    ```nginx
    proxy_pass http://backend:8000;
    proxy_set_header Host $host;
    ```
  wrong:
    - ["Host $host", "Host"]
- id: two-blocks
  right: |
    In the `http` block:
    ```nginx
    limit_req_zone $binary_remote_addr zone=login:10m rate=5r/m;
    upstream auth { server auth-1:9000; }
    ```
    In your site:
    ```nginx
    location = /login {
        limit_req zone=login burst=3;
        proxy_pass http://auth;
    }
    ```
  wrong:
    - ["zone=login burst", "zone=logins burst"]
    - ["zone=login:10m", "zone=login"]
    - ["http://auth;", "http://auth_service;"]
- id: quic
  right: |
    ```conf
    server {
        listen 443 quic reuseport;
        listen 443 ssl;
        http3 on;
        server_name a-rather-long-name-for-a-preview-deployment.eu-central-1.staging.example.com;
        include snippets/self-signed.conf;
        include snippets/ssl-params.conf;
        ssl_client_certificate /etc/ssl/clients/ca.crt;
        ssl_verify_client optional;
        access_log syslog:server=logs.internal:514,tag=nginx main;
        location / {
            set $target http://web:8080;
            proxy_pass $target;
        }
    }
    ```
  wrong:
    - ["    include snippets/self-signed.conf;\n    include snippets/ssl-params.conf;\n", ""]
    - ["    ssl_client_certificate /etc/ssl/clients/ca.crt;\n", ""]
    - ["quic reuseport", "quic reuse_port"]
    - ["set $target http", "set $target = http"]
    - ["        proxy_pass $target;", "        http3 on;"]
- id: api
  right: |
    ```nginx
    # /etc/nginx/conf.d/api.conf
    geo $internal { default 0; 10.0.0.0/8 1; }
    map $http_origin $cors { default ""; "~^https://(www\.)?example\.com$" $http_origin; }
    log_format json escape=json '{"ip":"$remote_addr",'
        '"status":$status}';
    upstream grpc_pool { zone grpc 64k; server unix:/run/app/grpc.sock; server [2001:db8::1]:50051 weight=2; }

    server {
        listen 443 ssl http2 default_server;
        server_name
            api.example.com
            ~^(?<tenant>.+)\.api\.example\.com$;
        ssl_certificate     "/etc/ssl/my certs/api.pem";
        ssl_certificate_key "/etc/ssl/my certs/api.key";
        ssl_protocols TLSv1.2 TLSv1.3;
        ssl_ciphers ECDHE-RSA-AES128-GCM-SHA256:ECDHE-RSA-AES256-GCM-SHA384;
        ssl_session_cache shared:SSL:10m;
        access_log /dev/stdout json;
        error_log /dev/stderr;
        set_real_ip_from 172.16.0.0/12;
        error_page 500 502 /50x.html;

        location /rpc { grpc_pass grpc://grpc_pool; }
        location /v1/ {
            if ($request_method = 'OPTIONS') {
                add_header 'Access-Control-Allow-Origin' $cors;
                return 204;
            }
            rewrite ^/v1/(.*)$ /$1 break;
            proxy_pass "https://host.docker.internal:8443";
            proxy_ssl_trusted_certificate /etc/ssl/certs/ca-certificates.crt;
            proxy_ssl_verify on;
            proxy_set_header X-Tenant $tenant;
        }
        location = /health { default_type application/json; return 200 '{"ok":true}'; }
        location /files/ { alias /srv/files/; internal; }
    }
    ```
  wrong:
    - ["TLSv1.2 TLSv1.3", "TLSv1.2, TLSv1.3"]
    - ["shared:SSL:10m", "shared:10m"]
    - ["return 204;", "proxy_set_header A b;"]
    - ["$1 break", "$1 stop"]
    - ["grpc://grpc_pool", "grpc://grpc-pool"]
    - ["        proxy_ssl_trusted_certificate /etc/ssl/certs/ca-certificates.crt;\n", ""]
    - ["$tenant;", "$tennant;"]
    - ["alias /srv/files/;", "alias /srv/files/; root /srv;"]
    - ["'{\"ok\":true}'", "{\"ok\":true}"]
    - ["example\\.com$;", "example\\.com$"]
    - ["/50x.html;", "/50x.html"]
    - ["geo $internal { default 0; 10.0.0.0/8 1; }", "server { listen 443 ssl default_server; ssl_reject_handshake on; }"]
    - ["ECDHE-RSA-AES128-GCM-SHA256:ECDHE-RSA-AES256-GCM-SHA384", "TLS_AES_128_GCM_SHA256"]
    - ["    location /rpc {", "    upstream x { server a:1; }\n    location /rpc {"]
    - ["error_log /dev/stderr;", "error_log /dev/stderr; ..."]
- id: balancer
  right: |
    Save as nginx.conf:

    ```
    worker_processes 2;
    events {
      worker_connections 4096;
      multi_accept on;
    }
    http {
      upstream web {
        ip_hash;
        server web1;
        server web2;
      }
      server {
        listen 80;
        location / {
          proxy_pass http://web/;
          include proxy_params;
        }
        location /docs/ { proxy_pass http://docs/; }
        location /uwsgi { include uwsgi_params; uwsgi_pass flask:3031; }
      }
    }
    ```

    and mount it:

    ```yaml
    services:
      lb: {image: nginx, volumes: ["./nginx.conf:/etc/nginx/nginx.conf"]}
    ```
  wrong:
    - ["ip_hash;", "round_robin;"]
    - ["ip_hash;", "ip_hash"]
    - ["server web1;", "server web1"]
    - ["listen 80;", "listen 80;\n    listen 80;"]
    - ["listen 80;", "listen: 80;"]
    - ["http {\n", ""]
    - ["http://web/", "http://web_servers/"]
    - ["include proxy_params;", "include proxy_param;"]
    - ["location /docs/", "location = = /docs/"]
    - ["http://docs/", "http//docs/"]
- id: bare
  right: |
    server {
    	listen 8080;
    	server_name _;
    	root /usr/share/nginx/html; # the build's output; don't change
    	gzip_static on;
    	location / {
    		try_files $uri /index.html;
    		add_header Content-Security-Policy "default-src 'self';
    			img-src *";
    	}
    	location /status { stub_status; allow 127.0.0.1; deny all; }
    }
  wrong:
    - ["$uri /index.html", "$uri"]
    - ["/html; # the", "/html # the"]
    - ["server_name _;", "server_name _"]
    - ["img-src *\";", "img-src *;"]
    - ["deny all; }\n}", "deny all; }\n}\n}"]
    - ["deny all; }\n}", "deny all; }\n}\nlocation /late { return 404; }"]
- id: headers
  right: |
    Add these to the server:

        ```nginx
        add_header X-Frame-Options SAMEORIGIN always;
        client_max_body_size 100m;
        rewrite ^/old$ /new permanent;
        ```
  wrong:
    - ["SAMEORIGIN always", "SAMEORIGIN allways"]
- id: http-only
  right: |
    ```nginx
    http {
        resolver kube-dns.kube-system.svc.cluster.local valid=10s;
        upstream pods { zone pods 64k; server api.default.svc:80 resolve; }
        fastcgi_cache_path /var/cache/php keys_zone=php:10m;
        proxy_temp_path /var/tmp/proxy 1 2;
        server { listen 80; location / { proxy_pass http://pods; } }
    }
    ```
  wrong:
    - ["keys_zone=php:10m", "levels=1:2"]
    - ["valid=10s", "valid=ten"]
