openapi: 3.0.3
info:
  title: Greenroom
  version: "1"
  description: Chat with a persona that says only what its author told it.
paths:
  /v1/personas:
    get:
      operationId: listPersonas
      summary: List the personas.
      responses:
        "200":
          description: Every persona, by name.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Persona"}}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /v1/personas/{name}:
    parameters:
      - &name
        name: name
        in: path
        required: true
        description: A persona's slug or name.
        schema: {type: string}
    get:
      operationId: getPersona
      summary: One persona, with questions that it can answer.
      responses:
        "200":
          description: The persona.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Persona"
                  - type: object
                    required: [suggestions]
                    properties:
                      suggestions: {type: array, items: {type: string}}
        default: *refusal
  /v1/conversations:
    post:
      operationId: startConversation
      summary: Start a conversation.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [persona]
              properties:
                persona: {type: string, description: A slug or name.}
      responses:
        "200":
          description: The greeting, and an id that is the only key to the conversation.
          content:
            application/json:
              schema:
                type: object
                required: [id, text]
                properties:
                  id: {type: string}
                  text: {type: string}
        default: *refusal
  /v1/conversations/{id}:
    parameters:
      - &id {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getConversation
      summary: Whether a conversation is still there, and who speaks in it.
      responses:
        "200":
          description: The conversation.
          content:
            application/json:
              schema:
                type: object
                required: [id, persona]
                properties:
                  id: {type: string}
                  persona: {type: string, description: A slug.}
        default: *refusal
    delete:
      operationId: deleteConversation
      summary: Delete a conversation.
      responses:
        "204": {description: It is deleted.}
        default: *refusal
  /v1/conversations/{id}/messages:
    parameters: [*id]
    post:
      operationId: sendMessage
      summary: Say something.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, minLength: 1, maxLength: 2000}
      responses:
        "200":
          description: The reply.
          headers:
            Greenroom-Persona:
              description: The percent-encoded slug of the persona who speaks now.
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [text, facts]
                properties:
                  text: {type: string}
                  facts: {$ref: "#/components/schemas/Facts"}
        default: *refusal
  /v1/models:
    get:
      operationId: listModels
      summary: The personas, as OpenAI's models.
      security: &key [{key: []}, {}]
      responses:
        "200":
          description: Every persona.
          content:
            application/json:
              schema:
                type: object
                required: [object, data]
                properties:
                  object: {type: string, enum: [list]}
                  data: {type: array, items: {$ref: "#/components/schemas/Model"}}
        default: &openai-refusal {$ref: "#/components/responses/OpenAiRefusal"}
  /v1/models/{name}:
    parameters: [*name]
    get:
      operationId: getModel
      summary: One persona, as a model.
      security: *key
      responses:
        "200":
          description: The persona.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Model"}
        default: *openai-refusal
  /v1/chat/completions:
    post:
      operationId: createChatCompletion
      summary: Reply to a history, in OpenAI's protocol. Other parameters are ignored.
      security: *key
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [model, messages]
              properties:
                model: {type: string, description: A persona's slug or name.}
                stream: {type: boolean}
                messages:
                  type: array
                  minItems: 1
                  items:
                    type: object
                    properties:
                      role: {type: string, description: Only user and assistant are read.}
                      content:
                        oneOf: [{type: string}, {type: array, items: {type: object}}]
      responses:
        "200":
          description: The reply; with `stream`, as chat.completion.chunk events and then [DONE].
          content:
            text/event-stream:
              schema: {type: string}
            application/json:
              schema:
                type: object
                required: [id, object, created, model, choices, facts]
                properties:
                  id: {type: string}
                  object: {type: string, enum: [chat.completion]}
                  created: {type: integer}
                  model: {type: string}
                  facts: {$ref: "#/components/schemas/Facts"}
                  usage: {type: object, description: Every count is 0.}
                  choices:
                    type: array
                    items:
                      type: object
                      required: [index, message, finish_reason]
                      properties:
                        index: {type: integer}
                        finish_reason: {type: string, enum: [stop]}
                        message:
                          type: object
                          required: [role, content]
                          properties:
                            role: {type: string, enum: [assistant]}
                            content: {type: string}
        default: *openai-refusal
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: GREENROOM_API_KEY. It may be left out only on loopback, if the server has none.
  responses:
    Refusal:
      description: >-
        400 malformed, 403 unlisted origin, 404 unknown persona or conversation, 413 too long,
        429 over the rate limit, 503 busy or without a store. The last two come with Retry-After.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string, description: One sentence with the cause and the fix.}
    OpenAiRefusal:
      description: The same statuses, and 401 for a missing or wrong key.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [message, type]
                properties:
                  message: {type: string}
                  type: {type: string}
                  code: {type: string, nullable: true}
  schemas:
    Persona:
      type: object
      required: [slug, name, pronouns, aliases, facts]
      properties:
        slug: {type: string}
        name: {type: string}
        pronouns: {type: string, enum: [he, she, they, it]}
        aliases: {type: array, items: {type: string}}
        facts: {type: integer, description: How many it has.}
    Facts:
      type: array
      description: The stored facts behind a reply, the best first; empty when none was used.
      items:
        type: object
        required: [id, fact, source]
        properties:
          id: {type: integer}
          fact: {type: string, description: In the third person.}
          source: {type: string}
    Model:
      type: object
      required: [id, object, created, owned_by]
      properties:
        id: {type: string, description: The slug.}
        name: {type: string}
        object: {type: string, enum: [model]}
        created: {type: integer}
        owned_by: {type: string}
