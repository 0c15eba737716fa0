# Publishes the lesson as a website. docs/teaching.md says how to switch this on in a fork.
name: Pages

on:
  workflow_dispatch:
    inputs:
      no-solutions:
        description: Leave out the solutions
        type: boolean
        default: false

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[site]"
      - run: hanoi-lesson site site ${{ inputs.no-solutions && '--no-solutions' || '' }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
