"""What a Scrapy user would run to save a web's pictures, each with a thumbnail.

It computes no features and builds no index. Usage: spider.py FOLDER EXCLUDE URL...
"""

import sys
from collections.abc import Iterator
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse, Response
from scrapy.linkextractors import LinkExtractor


class Pictures(Spider):
    """Follows every link, and hands every picture to Scrapy's own pipeline."""

    name = "pictures"
    exclude = ""

    def parse(self, response: Response, **_: Any) -> Iterator[Request | dict[str, list[str]]]:
        if not isinstance(response, HtmlResponse):
            return
        pictures = response.xpath("//img/@src | //a[contains(@href, '.jpg')]/@href").getall()
        yield {"image_urls": [response.urljoin(url) for url in pictures]}
        for link in LinkExtractor(deny=self.exclude).extract_links(response):
            yield Request(link.url)


def main(folder: str, exclude: str, *seeds: str) -> None:
    settings: dict[Any, Any] = {
        "IMAGES_STORE": folder,
        "IMAGES_THUMBS": {"thumbnail": (256, 256)},
        "IMAGES_MIN_WIDTH": 64,
        "IMAGES_MIN_HEIGHT": 64,
        "ITEM_PIPELINES": {"scrapy.pipelines.images.ImagesPipeline": 100},
        "LOG_LEVEL": "CRITICAL",
        "ROBOTSTXT_OBEY": True,
        "TELNETCONSOLE_ENABLED": False,
    }
    process = CrawlerProcess(settings)
    process.crawl(Pictures, start_urls=seeds, exclude=exclude)
    process.start()


if __name__ == "__main__":
    main(*sys.argv[1:])
