# Model-labelled. Bare directives, with no block or label to say that they are nginx's.
- id: bare-directives
  drafts:
    - right: "open_file_cache max=500 inactive=30s;"
      wrong: [["max=500", "max=many"], ["open_file_cache", "open_file_cash"]]
    - right: "ssl_session_tickets off;\nssl_ecdh_curve prime256v1;\n"
      wrong: [["off", "never"]]
    - right: "Add this:\n```\nlarge_client_header_buffers 4 16k;\n```"
      wrong: [["4 16k", "16k"]]
