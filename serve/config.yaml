# serve run serve/config.yaml
proxy_location: HeadOnly

http_options:
  host: 127.0.0.1 # On any other address, the model routes require the token in RAN_DIST_TOKEN.
  port: 8000

logging_config:
  enable_access_log: false

applications:
  - name: ran-dist
    import_path: ran_dist.serving.app:build
    route_prefix: /
    args: # Also takes the flags of `ran-dist serve`, such as `replicas: 2` or `max_mb: 20`.
      models: [] # NAME, NAME/VERSION or MLflow model URIs. With none, every champion.
