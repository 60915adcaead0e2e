package demo

import (
	"fmt"
	"slices"
)

const (
	albumSize   = 10
	strayChance = 0.5  // that an album swaps a photo with one of another kind
	decoyShare  = 0.12 // of articles, which name the topic and show nothing
)

// A shape says how hard the topic is to find.
type shape struct {
	pages     int
	others    int     // pictures of all other kinds together
	homeShare float64 // of a kind's albums, on the two sites devoted to it
	anyShare  float64 // of albums, which recommend others of any kind
}

func (o Options) shape() shape {
	if o.Scattered {
		return shape{pages: 2700, others: 900, homeShare: 0.25, anyShare: 0.6}
	}
	// A fifth of these pages is about twice what a crawler that knew the way would need.
	return shape{pages: 900, others: 300, homeShare: 0.75}
}

// A builder lays out the sites. They come in pairs, a gallery and a blog, and
// the i-th pair is devoted to the i-th kind.
type builder struct {
	dice
	shape
	kinds []*kind
	sites []*site
}

func build(kinds []*kind, origins []string, shape shape, dice dice) []*site {
	b := builder{dice: dice, shape: shape, kinds: kinds}
	for i, origin := range origins {
		b.sites = append(b.sites, &site{
			Name: siteNames[i], Author: authors[i], Licence: pick(dice, licences), IsGallery: i%2 == 0,
			origin: origin, colour: siteColours[i%len(siteColours)], pages: map[string]*page{}, photos: map[string]*photo{},
		})
	}
	b.dealAlbums()
	pagesLeft := b.pages
	for _, s := range b.sites {
		b.addFrontPages(s)
		for _, a := range s.albums {
			b.publishAlbum(s, a)
		}
		b.addAlbumIndex(s)
		pagesLeft -= len(s.pages)
	}
	for i, s := range b.sites {
		share := pagesLeft / (len(b.sites) - i)
		b.addJournal(s, share)
		pagesLeft -= share
		b.linkOutwards(i)
	}
	return b.sites
}

// seeds are what a user might know of: one site on the topic, and two others.
func seeds(sites []*site) []string {
	return []string{sites[4].origin + "/", sites[7].origin + "/", sites[0].origin + "/"}
}

func (b *builder) dealAlbums() {
	var albums []*album
	for i, k := range b.kinds {
		for n, pictures := range slices.Collect(slices.Chunk(k.pictures, albumSize)) {
			a := &album{kind: k}
			for _, p := range pictures {
				a.photos = append(a.photos, &photo{picture: p, kind: k})
			}
			host := b.sites[(2*i+n%2)%len(b.sites)]
			if n >= 2 && !b.chance(b.homeShare) {
				host = pick(b.dice, b.sites)
			}
			host.albums, albums = append(host.albums, a), append(albums, a)
		}
	}
	for _, a := range albums {
		if other := pick(b.dice, albums); b.chance(strayChance) {
			i, j := len(a.photos)/2, len(other.photos)-1
			a.photos[i], other.photos[j] = other.photos[j], a.photos[i]
		}
	}
}

func (b *builder) addFrontPages(s *site) {
	home, about := s.addPageAt("/", s.Name), s.addPageAt("/about", "About")
	home.Prose = []string{fmt.Sprintf("Photographs and notes by %s.", s.Author)}
	about.Prose = b.prose(2)
	s.Menu = []link{home.linkAs("Home"), about.link()}
}

func (b *builder) publishAlbum(s *site, a *album) {
	folder := "/series/"
	if s.IsGallery {
		folder = "/albums/"
	}
	place := pick(b.dice, a.kind.words.places)
	a.page = s.addPage(folder, b.albumTitle(a.kind.words, place))
	var contents []link
	for _, p := range a.photos {
		b.publishPhoto(s, p, place, p.kind != a.kind)
		contents = append(contents, s.teaser(p.page, p))
	}
	a.page.addList("", contents...)
	for i, p := range a.photos {
		p.page.addList("", a.photos[(i+1)%len(a.photos)].page.linkAs("Next"), a.page.link())
	}
}

func (b *builder) publishPhoto(s *site, p *photo, place string, isStray bool) {
	if isStray {
		place = pick(b.dice, p.kind.words.places)
	}
	p.Title, p.Caption = b.describe(p.kind.words, place)
	if b.chance(0.5) {
		p.Alt = p.Title
	}
	number := 1000 + 37*len(s.photos) + b.IntN(37) // as a camera counts, with gaps
	name := fmt.Sprintf("IMG_%d", number)
	p.URL, p.ThumbnailURL = s.origin+"/media/"+name+p.extension, s.origin+"/thumbs/"+name+".jpg"
	s.photos[name] = p
	if s.IsGallery {
		p.page = s.addPageAt(fmt.Sprintf("/photo/%d", number), p.Title)
	} else {
		p.page = s.addPage("/posts/", p.Title)
		p.page.Prose = b.prose(1)
	}
	p.page.Photo = p
}

func (b *builder) addAlbumIndex(s *site) {
	if len(s.albums) == 0 {
		return
	}
	index := s.addPageAt("/photos", "Photos")
	var albums []link
	for _, a := range shuffled(b.dice, s.albums) {
		albums = append(albums, s.teaser(a.page, a.photos[0]))
	}
	index.addList("", albums...)
	s.Menu = append(s.Menu, index.link())

	latest := s.albums[0].photos[0]
	s.pages["/"].addList("Latest", s.teaser(latest.page, latest))
}

// addJournal adds count pages without photos: articles, and their sections.
func (b *builder) addJournal(s *site, count int) {
	var sections, articles []*page
	var menu []link
	for _, name := range shuffled(b.dice, sectionNames)[:3] {
		section := s.addPage("/journal/", name)
		section.addList("")
		sections, menu = append(sections, section), append(menu, section.link())
	}
	for i := range count - len(sections) {
		title := fmt.Sprintf(pick(b.dice, articleTitles), pick(b.dice, articleSubjects))
		if b.chance(decoyShare) {
			title = fmt.Sprintf(pick(b.dice, decoyTitles), b.kinds[0].words.keyword)
		}
		section := sections[i%len(sections)]
		article := s.addPage(section.path+"/", title)
		article.Prose = b.prose(3)
		section.Lists[0].Links = append(section.Lists[0].Links, article.link())
		articles = append(articles, article)
	}
	for _, article := range articles {
		article.addList("Read next", pick(b.dice, articles).link(), pick(b.dice, articles).link())
	}
	s.pages["/"].addList("Journal", menu...)
}

// linkOutwards joins a site to its partner, to the next pair, which keeps the
// web in one piece, and to one site by chance.
func (b *builder) linkOutwards(i int) {
	s := b.sites[i]
	var friends []link
	for _, j := range []int{i ^ 1, (i + 2) % len(b.sites), b.IntN(len(b.sites))} {
		if friend := b.sites[j].pages["/"].link(); j != i && !slices.Contains(friends, friend) {
			friends = append(friends, friend)
		}
	}
	s.pages["/"].addList("Friends", shuffled(b.dice, friends)...)
	for _, a := range s.albums {
		b.recommendAlbums(s, a)
	}
}

// recommendAlbums links an album to two on other sites.
func (b *builder) recommendAlbums(s *site, a *album) {
	anyKind := b.anyShare > 0 && b.chance(b.anyShare)
	var choices []link
	for _, elsewhere := range b.sites {
		for _, other := range elsewhere.albums {
			if elsewhere != s && (anyKind || other.kind == a.kind) {
				choices = append(choices, s.teaser(other.page, other.photos[0]))
			}
		}
	}
	if len(choices) > 0 {
		a.page.addList("Elsewhere", shuffled(b.dice, choices)[:min(len(choices), 2)]...)
	}
}
