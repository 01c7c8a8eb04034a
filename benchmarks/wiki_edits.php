<?php
// Makes the edits in the JSON file $file, through the calls that MediaWiki's own scripts use.
$wiki = MediaWiki\MediaWikiServices::getInstance();
$user = User::newSystemUser( 'Maintenance script', [ 'steal' => true ] );
foreach ( json_decode( file_get_contents( $file ) ) as [ $action, $title, $more ] ) {
	$page = $wiki->getWikiPageFactory()->newFromTitle( Title::newFromText( $title ) );
	$text = $action === 'prepend' ? $more . $page->getContent()->serialize() : $more;
	$status = match ( $action ) {
		'write', 'prepend' => $page->doUserEditContent( new WikitextContent( $text ), $user, '' ),
		'move', 'move quietly' => $wiki->getMovePageFactory()
			->newMovePage( $page->getTitle(), Title::newFromText( $more ) )
			->move( $user, '', $action === 'move' ),
		'delete' => $wiki->getDeletePageFactory()->newDeletePage( $page, $user )->deleteUnsafe( '' ),
		'undelete' => $wiki->getUndeletePageFactory()
			->newUndeletePage( $page, $user )->undeleteUnsafe( '' ),
	};
	DeferredUpdates::doUpdates();
	echo $status->isOK() ? "done\n" : "failed to $action $title: $status\n";
}
// A page that was saved in the same second as its template would keep its old HTML.
$wiki->getConnectionProvider()->getPrimaryDatabase()->newUpdateQueryBuilder()->update( 'page' )
	->set( [ 'page_touched' => wfTimestamp( TS_MW, time() + 1 ) ] )->where( '*' )->execute();
