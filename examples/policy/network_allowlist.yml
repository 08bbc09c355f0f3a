oncall_tool:
  hosts: [localhost, 127.0.0.1]

observability_tool:
  hosts: ["metrics.example.com:9090", "*.logs.example.com"]

web_extract:
  allow_any_public: true

crawl4ai_scrape:
  allow_any_public: true
