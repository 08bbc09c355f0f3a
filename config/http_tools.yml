# Your own tools, as HTTP endpoints behind the gateway. Each also needs its place in
# tools_rollout.yml, rbac_tools_matrix.yml and network_allowlist.yml.
#
# tools:
#   ticket_lookup:
#     description: Finds change tickets.
#     risk: medium
#     actions:
#       search:
#         method: GET
#         url: https://tickets.example.com/api/search
#         headers_from_env:
#           Authorization: TICKETS_AUTHORIZATION
#         schema:
#           type: object
#           properties:
#             query: { type: string, maxLength: 200 }
#           required: [query]
#           additionalProperties: false

tools: {}
