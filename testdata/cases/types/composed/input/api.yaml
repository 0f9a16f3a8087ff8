openapi: 3.1.0
paths: {}
components:
  schemas:
    Base: &base
      type: object
      required: [id]
      properties:
        id: {type: string, format: uuid, readOnly: true}
    Shelf:
      allOf:
        - $ref: '#/components/schemas/Base'
        - properties:
            books: {type: array, items: {$ref: '#/components/schemas/Book'}}
            parent: {allOf: [{$ref: '#/components/schemas/Shelf'}], nullable: true}
    Book:
      type: object
      required: [shelf, pages]
      properties:
        shelf: {$ref: '#/components/schemas/Shelf'}
        pages: {type: integer, exclusiveMinimum: 0}
        lent: {anyOf: [{type: string, format: date}, {type: 'null'}]}
        cover: {$ref: 'https://example.com/cover.json'}
    Loop: {$ref: '#/components/schemas/Loop'}
